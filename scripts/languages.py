"""Write each catalogue folder's `language.json` from Babel: its plural forms and rule.

Usage: python scripts/languages.py [CATALOGUE]
"""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path

from babel import Locale
from babel.plural import to_gettext

CATALOGUE = Path(__file__).parent.parent / "src" / "unomesa" / "text" / "catalogue"
FORMS = ("zero", "one", "two", "few", "many")


def facts(tag: str) -> dict[str, str]:
    """The rule is a gettext expression, which gives a place among the forms."""
    rule = Locale.parse(tag, sep="-").plural_form
    # Babel leaves in the exponent of numbers such as 1.2e6, which a count never has.
    expression = re.sub(r"\b[ce]\b", "0", to_gettext(rule).partition("plural=")[2].rstrip(";"))
    return {
        "language.plural_forms": " ".join([*(f for f in FORMS if f in rule.tags), "other"]),
        "language.plural_rule": expression,
    }


if __name__ == "__main__":
    for folder in Path(sys.argv[1] if sys.argv[1:] else CATALOGUE).glob("*/"):
        written = json.dumps(facts(folder.name), ensure_ascii=False, indent=2)
        (folder / "language.json").write_text(f"{written}\n", encoding="utf-8")
