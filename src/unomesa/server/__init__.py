"""The table server: rooms, the stores that keep them, and the routes and sockets to them."""
