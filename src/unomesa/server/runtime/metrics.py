"""What `/metrics` reports."""

from __future__ import annotations

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


class Metrics:
    """One node's figures, in a registry of its own."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"uno_{name}", meaning, registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"uno_{name}", meaning, labels, registry=registry)

        def histogram(name: str, meaning: str) -> Histogram:
            return Histogram(f"uno_{name}_seconds", meaning, buckets=SECONDS, registry=registry)

        self.tables = gauge("tables", "Tables in this node's memory")
        self.stored = gauge("tables_stored", "Tables in the database")
        self.damaged = gauge("tables_damaged", "Tables set aside because their log is unreadable")
        self.sockets = gauge("sockets", "WebSockets at a table")
        self.store_up = gauge("store_up", "1 while the database takes writes")
        commands = counter("commands", "Commands, by outcome", "outcome")
        self.accepted = commands.labels("accepted")
        self.repeated = commands.labels("repeated")
        self.refused = commands.labels("refused")
        self.failed = commands.labels("failed")
        self.command_seconds = histogram("command", "From a command's arrival to its answer")
        self.commit_seconds = histogram("commit", "One write of a group of commands")
        self.conflicts = counter("conflicts", "Writes that lost a race for their place in the log")
        self.slow_readers = counter("slow_readers", "Sockets dropped for falling behind")
