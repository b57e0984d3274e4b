"""Models with named states. They check their input, and label what `mdplib.numerics` computes."""
