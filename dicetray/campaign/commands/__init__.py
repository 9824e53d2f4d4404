"""The commands, by what they change. Each is a small typed value that `Campaign.apply` takes."""
