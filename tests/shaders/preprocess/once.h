#pragma once
static const uint once = 2;
