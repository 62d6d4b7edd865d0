/* Keeps the code that most compiles never run apart, because the kernel maps a program 64 KiB at a time. */
SECTIONS {
  .text.rare : {
    *(.text.*clap* .text.*cli8commands* .text.*cli..commands* .text.*cli5flags* .text.*cli..flags* .text.*roff*)
    *(.text.*serde* .text.*toml* .text.*winnow* .text.*glob[0-9.]* .text.*indicatif* .text.*console* .text.*mpmc*)
    *(.text.*gimli* .text.*addr2line* .text.*miniz* .text.*demangle* .text.*backtrace_rs* .text.*flt2dec*)
    *(.text.*codespan* .text.*termcolor* .text.*strsim* .text.*diagnostics6render* .text.*VariantDecoder*)
    *(.text.*shaderc_rs7reflect* .text._ZN??_$LT$shaderc_rs..reflect* .text.*disassemble* .text.*ir5print*)
    *(.text.*project*manifest* .text.*project*cache* .text.*project*build* .text.*cli*progress* .text.*cli5build*)
    *(.text.*slice4sort*quicksort* .text.*slice4sort*drift* .text.*slice4sort*smallsort*sort[48]* .text.*4sort*pivot*)
    *libc.a:*printf*(.text*) *libc.a:strto[dfl]*(.text*) *libc.a:*gconv*(.text*) *libc.a:*locale*(.text*)
    *libc.a:dl-[a-d]l[a-z]*(.text*) *libc.a:dl-[l-r][a-df-z]*(.text*) *libc.a:w*ops*(.text*) *libc.a:*scanf*(.text*)
    *libc.a:*sse[24]*(.text*) *libc.a:*ssse3*(.text*) *libc.a:*-rtm*(.text*) *libc.a:wcs*(.text*)
  }
} INSERT AFTER .text;
