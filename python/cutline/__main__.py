from cutline.cli import main

main()
