"""The controls under the tray. One panel serves every game; dice and tables have their own."""
