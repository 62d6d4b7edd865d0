#ifndef GUARDED_H
#define GUARDED_H
static const uint guarded = 1;
#endif
