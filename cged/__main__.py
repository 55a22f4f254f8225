from cged.cli.main import main

main()
