#!/bin/sh
exec {folder}/bin/python{python} -IB {folder}/launch.py "$@"
