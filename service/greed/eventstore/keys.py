PROBES = [f"greed:{{{partition}}}:probe" for partition in range(32)]
