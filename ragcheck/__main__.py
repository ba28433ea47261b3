from ragcheck.cli.main import main

main()
