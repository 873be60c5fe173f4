"""The grading benchmarks, in one command: python -m benchmarks"""

from benchmarks import against_peers, own_costs

if __name__ == "__main__":
    own_costs.main([])
    against_peers.main([])
