"""A room's states, as one keyboard sees them. The room may be here, or on a server."""

from unomesa.terminal.client.client import Client
from unomesa.terminal.client.messages import Answer, Host, Message

__all__ = ["Answer", "Client", "Host", "Message"]
