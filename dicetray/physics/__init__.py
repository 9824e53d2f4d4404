"""The dice as solids, and their simulated throws. No Qt and no game rules."""
