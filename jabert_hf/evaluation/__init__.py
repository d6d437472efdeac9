"""The benchmarks, their baselines and their report."""
