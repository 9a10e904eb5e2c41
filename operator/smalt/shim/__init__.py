"""The operator process: watches, the queue, the Lease, metrics and probes. It knows no kind's logic."""
