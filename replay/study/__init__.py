"""What can be learnt from a match. Plain Python: it runs in worker processes, without Django."""
