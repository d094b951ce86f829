"""What the tests and the benchmarks share: dealers, users and browsers."""
