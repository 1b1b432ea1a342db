"""The file of a table that has lasted: one real match to 500, played again every night."""

import json
from itertools import islice

from tests.support.rooms import Evening
from unomesa.rooms import table_file

DAY = 24 * 3600


def write_nightly(path, matches):
    """Returns the number of entries."""
    evening = Evening("Ana", "Luis", "Eva", "Zoe")
    evening.send(0, "configure", title="Los Pérez")
    starts = []
    for _ in range(2):
        starts.append(evening.room.seq)
        evening.finish_match()
        evening.send(0, "rematch")
    log = evening.log
    night = [json.dumps(entry) for entry in log[starts[1] :]]

    def entries():
        yield from log[: starts[1]]
        for later in range(matches - 1):
            shift = later * len(night)
            for entry in map(json.loads, night):
                entry["seq"] += shift
                entry["at"] += later * DAY
                if "checkpoint" in entry:
                    entry["checkpoint"]["match"] += later
                    entry["checkpoint"]["began"] += shift
                if "summary" in entry:
                    entry["summary"]["number"] += later
                    entry["summary"]["ended_at"] += later * DAY
                    entry["span"] = [seq + shift for seq in entry["span"]]
                yield entry

    last = starts[1] + (matches - 1) * len(night)
    with path.open("wb") as file:
        writer, whole = table_file.Writer(last, "~~"), entries()
        file.writelines(map(writer.add, iter(lambda: list(islice(whole, 1000)), [])))
        file.write(writer.end())
    return last
