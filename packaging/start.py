"""The bundle's first script. Inside the package, PyInstaller would take it for a search path."""

from dicetray.cli import main

raise SystemExit(main())
