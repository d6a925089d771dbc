from simulate.cli.main import main

main()
