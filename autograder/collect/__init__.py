"""From folders and archives to submissions. Nothing is unpacked, and no original is changed."""
