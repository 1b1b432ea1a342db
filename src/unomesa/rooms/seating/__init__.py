"""Who is at a table, with what face, and the codes that bring them there."""
