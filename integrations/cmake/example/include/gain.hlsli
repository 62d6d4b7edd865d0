static const float Gain = 2;
