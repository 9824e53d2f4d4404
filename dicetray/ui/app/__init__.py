"""The program around the screens: start-up, the window, keys, snapshots and the self-test."""
