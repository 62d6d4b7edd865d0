module tuning;

public interface IGain { static int of(int value); }
extern public struct Gain : IGain;
extern public static const int bias = 1;

public int tuned(int value) { return Gain.of(value) + bias + secret(); }
int secret() { return 100; }
