"""Where a round's state comes from: a deal, a position, or a bot's guess."""
