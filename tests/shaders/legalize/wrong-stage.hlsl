void reject(float alpha) {
    if (alpha < 0.5) discard; // error: `discard` cannot be used in a vertex shader
}
[shader("vertex")] float4 main(float4 place : POSITION) : SV_Position {
    reject(place.w);
    return place;
}
