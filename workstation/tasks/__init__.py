"""Jobs outside a meeting: batches, polishing, checking the laptop, installing and bundling models."""
