/* Keeps the code that most compiles never run apart, because the kernel maps a program 64 KiB at a time. */
SECTIONS {
  .text.rare : {
    *(.text.*clap* .text.*cli8commands* .text.*cli..commands* .text.*cli5flags* .text.*cli..flags*)
    *(.text.*serde* .text.*toml* .text.*winnow* .text.*glob[0-9.]* .text.*indicatif* .text.*console* .text.*roff*)
    *(.text.*btree* .text.*mpmc* .text.*gimli* .text.*addr2line* .text.*miniz* .text.*demangle* .text.*backtrace_rs*)
    *(.text.*codespan* .text.*termcolor* .text.*strsim* .text.*shaderc_rs*reflect* .text.*disassemble*)
    *(.text.*project*manifest* .text.*project*cache* .text.*project*build* .text.*cli*progress* .text.*cli5build*)
    *(.text.*..fmt..Debug* .text.*..fmt..Display*)
  }
} INSERT AFTER .text;
