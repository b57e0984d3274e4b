"""mdplib and its peers, side by side. `python run.py bench --help` lists the parts."""
