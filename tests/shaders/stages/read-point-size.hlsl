[shader("pixel")]
float4 main([[vk::builtin("PointSize")]] float size : PSIZE) : SV_Target { return size; } // error: the point size
