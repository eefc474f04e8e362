"""Chinese-English simultaneous interpretation that runs wholly on a laptop."""

import os

# These libraries report usage unless told not to before they load. Child processes inherit the switches.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
