"""What `hard` notices of a moment, and the networks that weigh it.

It is plain Python in whole numbers. The bot calls it as it is, and the kernel compiles the same
functions, so the bot in the arena is the bot at the table.
"""
