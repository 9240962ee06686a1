"""The command line. Each command is a module, imported only when it is used."""

import gc

# Starting up makes many objects and no garbage, and so does the solver. Collect less often.
gc.set_threshold(50_000)
