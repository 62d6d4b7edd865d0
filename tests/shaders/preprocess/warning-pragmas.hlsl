#define VALUE 1
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wmacro-redefined"
#define VALUE 2
#pragma dxc diagnostic pop
#define VALUE 3 // warning: redefined
#pragma warning(error : W0102)
#define VALUE 4 // error: redefined

[numthreads(1, 1, 1)]
void main() {}
