uint pick<let A : uint, let B : uint>(bool first) { return first ? A : B; }
