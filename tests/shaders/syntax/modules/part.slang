implementing outer_module;
public uint fromPart() { return BASE + 2; }
