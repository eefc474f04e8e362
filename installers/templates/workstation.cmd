@"%~dp0..\python.exe" -IB "%~dp0..\launch.py" %*
