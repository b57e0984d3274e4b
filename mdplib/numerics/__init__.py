"""Arrays in, arrays out. States are positions here; `mdplib.models` gives them their names."""
