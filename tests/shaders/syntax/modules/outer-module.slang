module outer_module;
#define PRIVATE_TO_MODULE
__exported import inner;
__include part;
