"""The loop that joins the parts: runs, baselines, shards and the base commit."""
