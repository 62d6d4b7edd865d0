module tuning;

public interface IGain { static int of(int value); }
public struct Unity : IGain { public static int of(int value) { return value; } }
extern public struct Gain : IGain = Unity;
extern public static const int bias = 1;

public int tuned(int value) { return Gain.of(value) + bias + secret(); }
int secret() { return 100; }
