"""Measurements, each beside a baseline from the same run. docs/developer/performance.md has the figures."""
