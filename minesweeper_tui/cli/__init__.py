"""The command line."""

import gc

# Starting up makes many objects and no garbage, and so does the solver. Collect less often.
gc.set_threshold(50_000)
