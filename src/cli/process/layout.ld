/* Keeps what most compiles never touch apart. The kernel maps up to 2 MiB around each page that is touched, which takes
   time and memory, but it stays within a segment. Data between the two kinds of code makes them two segments. */
SECTIONS {
  /* Like functions are merged under any one's name, which must not make them rare. */
  .text.merged : { *(.text.*grow_one*) }
} INSERT AFTER .text;

SECTIONS {
  .text.rare : {
    /* Other commands than one compile for DXC or slangc. */
    *(.text.*clap* .text.*cli8commands* .text.*cli..commands* .text.*cli5flags* .text.*cli..flags* .text.*roff*)
    *(.text.*serde* .text.*toml* .text.*winnow* .text.*glob[0-9.]* .text.*indicatif* .text.*console* .text.*mpmc*)
    *(.text.*project*manifest* .text.*project*cache* .text.*project*build* .text.*cli*progress* .text.*cli5build*)
    *(.text.*project7permute* .text.*project6search* .text.*project4plan* .text.*xxh3* .text.*cgroups*)
    /* Messages, panics and other outputs than SPIR-V. */
    *(.text.*gimli* .text.*addr2line* .text.*miniz* .text.*demangle* .text.*backtrace_rs* .text.*flt2dec*)
    *(.text.*codespan* .text.*termcolor* .text.*strsim* .text.*diagnostics6render* .text.*VariantDecoder*)
    *(.text.*name7suggest* .text.*overload6report* .text.*spirv..Op?u20*Debug* .text.*9panicking*)
    *(.text.*shaderc_rs7reflect* .text._ZN??_$LT$shaderc_rs..reflect* .text.*disassemble* .text.*ir5print*)
    /* Features that few shaders use. */
    *(.text.*emit5debug5types* .text.*emit5debug6scopes* .text.*intrinsics11cooperative* .text.*intrinsics5debug*)
    *(.text.*slice4sort6stable* .text.*slice4sort*smallsort*sort[48]* .text.*4sort*pivot* .text.*4sort*heapsort*)
    *(.text.*expression6lambda* .text.*expression4pack* .text.*instance5bytes* .text.*generic7witness*)
    *(.text.*instance7pending* .text.*legalize7choices* .text.*legalize7rewrite* .text.*legalize8relayout*)
    *libm*.a:*-[af]*(.text*) *libc.a:*printf*(.text*) *libc.a:*scanf*(.text*) *libc.a:strto*(.text*) *libc.a:mul*(.text*)
    *libc.a:gconv*[!b].o(.text*) *libc.a:*locale*(.text*) *libc.a:*gettext*(.text*) *libc.a:*msgcat*(.text*)
    *libc.a:plural*(.text*) *libc.a:[fw]*ops.o(.text*) *libc.a:io*(.text*) *libc.a:res_*(.text*) *libc.a:ifaddrs*(.text*)
    *libc.a:dl-clo*(.text*) *libc.a:dl-dep*(.text*) *libc.a:dl-tr*(.text*) *libc.a:dl-v*(.text*) *libc.a:wcs*-*v*(.text*)
    *libc.a:*sse2*(.text*) *libc.a:*cmp-sse4*(.text*) *libc.a:*ssse3*(.text*) *libc.a:*-rtm*(.text*)
    *libc.a:*case*-*(.text*) *libc.a:*cpy-*(.text*)
  }
  .rodata.rare : {
    *(.rodata.*encoding_rs4data* .rodata.*zmij* .rodata.*unicode_width* .rodata.*clap* .rodata.*serde* .rodata.*toml*)
    *(.rodata.*gimli* .gcc_except_table.*)
    *libm*.a:*(.rodata .rodata.cst*) *libc.a:C-ctype*(.rodata*) *libc.a:fpioconst*(.rodata*) *libc.a:*printf*(.rodata*)
  }
  .eh_frame_hdr : { *(.eh_frame_hdr) }
  .eh_frame : { *(.eh_frame) }
} INSERT BEFORE .text;
