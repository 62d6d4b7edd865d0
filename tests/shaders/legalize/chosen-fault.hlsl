Texture2D<float> near, far;
[shader("pixel")] float main(bool front : SV_IsFrontFace) : SV_Target {
    Texture2D<float> chosen = near;
    if (front) chosen = far; // error: does not resolve to one resource
    return chosen[uint2(0, 0)];
}
