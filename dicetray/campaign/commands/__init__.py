"""The commands, by what they change. Each is a small typed value that `Table.apply` takes."""
