"""What is stored or sent."""

from typing import Any

Json = dict[str, Any]
