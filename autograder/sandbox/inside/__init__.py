"""What runs inside the confined process. It holds no check, reference or score."""
