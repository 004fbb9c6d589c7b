"""How strong and how quick the house strategies are: `python -m benchmarks.strategies`."""
