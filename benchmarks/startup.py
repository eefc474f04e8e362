"""Seconds from launch until the window is on screen. Needs an X display and xdotool."""

import subprocess
import sys
import time
from statistics import median

if __name__ == "__main__":
    times = []
    for _ in range(5):
        began = time.monotonic()
        with subprocess.Popen([sys.executable, "-m", "workstation"]) as window:
            search = ["xdotool", "search", "--onlyvisible", "--pid", str(window.pid)]
            while subprocess.run(search, capture_output=True).returncode and window.poll() is None:
                time.sleep(0.02)
            times.append(time.monotonic() - began)
            window.terminate()
    print(f"window on screen: median {median(times):.2f} s, slowest {max(times):.2f} s")
