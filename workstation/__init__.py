"""Chinese-English simultaneous interpretation that runs wholly on a laptop."""

import os
import warnings

# These libraries report usage unless told not to before they load. Child processes inherit the switches.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
warnings.filterwarnings("ignore", "invalid escape sequence", module=".*jieba")  # Python 3.12 prints them on import
