#!/usr/bin/env python3
from hintsite.cli import main

if __name__ == "__main__":
    main()
