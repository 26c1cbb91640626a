"""Rebuilds the benchmarks' data from its public sources. README.md says what cannot be rebuilt."""
