@g = global i32 0
@"odd name" = global i32 0
@0 = global i32 0 declare void @callee()

define void @f(ptr %p, ptr, i32 %n) prefix { i8 } { i8 1 } !dbg !3 {
entry:
  %slot = alloca i32
  %1 = load ptr, ptr %p
  %sum = add i32 %n, 1 ; %commented = alloca i32
  br label %2
  %"odd value" = getelementptr i8, ptr %p,
      i32 4
  switch i32 %n, label %next [
    i32 0, label %"odd block"
  ]
next: ret void
"odd block":
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "v", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
!7 = !{i32 0, i32 9}
