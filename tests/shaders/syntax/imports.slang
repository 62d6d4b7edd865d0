// args: -I modules -D BASE=10
// expect 0: 12 7 5
import outer_module;
// A path has no escapes.
import "modules\util\numbers.slang";

RWStructuredBuffer<uint> results;

#ifdef PRIVATE_TO_MODULE
#error a module's macros must not leak
#endif

[numthreads(1, 1, 1)]
void main() {
    results[0] = fromPart();
    results[1] = max(1, pick<3, 7>(false));
    results[2] = fromFolder();
}
